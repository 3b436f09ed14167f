// The models that are measured, for one image of 224x224 or one sequence of 128 tokens.
import { Network } from './network';
import type { Node, Precision } from './network';

const IMAGE = [1, 224, 224, 3];
const CLASSES = 1000;

export function resnet18(precision: Precision): Network {
  const net = new Network(precision, IMAGE);
  let x = net.maxPool(net.relu(net.conv(net.argument, 7, 2, 64)), 3, 2);
  for (const width of [64, 64, 128, 128, 256, 256, 512, 512]) {
    const stride = width === x.shape[3] ? 1 : 2;
    const branch = net.conv(net.relu(net.conv(x, 3, stride, width)), 3, 1, width);
    x = net.relu(net.add(branch, stride === 1 ? x : net.conv(x, 1, stride, width)));
  }
  net.conv(net.globalMean(x), 1, 1, CLASSES);
  return net;
}

/** Each is an expansion, a width, a number of blocks and the stride of the first. */
const INVERTED_RESIDUALS = [
  [1, 16, 1, 1],
  [6, 24, 2, 2],
  [6, 32, 3, 2],
  [6, 64, 4, 2],
  [6, 96, 3, 1],
  [6, 160, 3, 2],
  [6, 320, 1, 1],
] as const;

export function mobileNetV2(precision: Precision): Network {
  const net = new Network(precision, IMAGE);
  let x = net.relu(net.conv(net.argument, 3, 2, 32), 6);
  for (const [expansion, width, blocks, stride] of INVERTED_RESIDUALS) {
    for (let block = 0; block < blocks; block++) {
      const expanded = expansion === 1 ? x : net.relu(net.conv(x, 1, 1, expansion * x.shape[3]!), 6);
      const projected = net.conv(net.relu(net.conv(expanded, 3, block === 0 ? stride : 1), 6), 1, 1, width);
      x = block === 0 ? projected : net.add(projected, x);
    }
  }
  net.conv(net.globalMean(net.relu(net.conv(x, 1, 1, 1280), 6)), 1, 1, CLASSES);
  return net;
}

export function bertLayer(precision: Precision): Network {
  const [tokens, width, heads, headWidth] = [128, 768, 12, 64];
  const net = new Network(precision, [1, tokens, width]);
  const x = net.argument;
  const perHead = (perm: readonly number[]): Node =>
    net.transpose(net.reshape(net.linear(x, width), [tokens, heads, headWidth]), perm);
  const attention = net.softmax(net.matmul(perHead([1, 0, 2]), perHead([1, 0, 2]), headWidth ** -0.5));
  const context = net.reshape(net.transpose(net.matmul(attention, perHead([1, 2, 0])), [1, 0, 2]), x.shape);
  const attended = net.layerNorm(net.add(net.linear(context, width), x));
  net.layerNorm(net.add(net.linear(net.gelu(net.linear(attended, 4 * width)), width), attended));
  return net;
}
