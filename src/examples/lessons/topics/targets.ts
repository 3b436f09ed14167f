import type { Lesson, LessonStep } from '../lesson';

const addition = (type: string): string => `func.func @add(%a: tensor<4x${type}>, %b: tensor<4x${type}>)
    -> tensor<4x${type}> {
  %sum = tosa.add %a, %b
    : (tensor<4x${type}>, tensor<4x${type}>) -> tensor<4x${type}>
  return %sum : tensor<4x${type}>
}
`;

const quantization = `!mxfp4 = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>

func.func @quantize(%x: tensor<32xf32>) -> tensor<32x!mxfp4> {
  %packed = tosa.cast %x
    : (tensor<32xf32>) -> tensor<32x!mxfp4>
  return %packed : tensor<32x!mxfp4>
}
`;

const on = (
  version: '1.0' | '1.1.draft',
  profile: string,
  extensions: string[] = [],
): Pick<LessonStep, 'panel' | 'target'> => ({
  panel: 'target',
  target: {
    kind: 'chosen',
    target: { version, level: '8k', profiles: [profile], extensions },
    options: { strict: true, allowInvalidTypes: false, checkSignatures: true },
  },
});

export default {
  id: 'targets',
  title: 'Profiles, extensions and versions',
  summary: 'Why a valid TOSA program can still be refused by a target.',
  steps: [
    {
      title: 'Profiles',
      source: addition('f32'),
      ...on('1.0', 'pro_int'),
      isRefused: true,
      notes:
        'The verifier asks whether an op makes sense. Validation asks whether a given target can run it. A target has profiles, and this one has only `pro_int`.',
      prompt: 'Can it add two f32 tensors?',
      answer:
        '**No.** The op is valid, but floats need the profile `pro_fp`. An integer accelerator does not have to offer it.',
      figures: ({ smallestTarget }) => [['pro_fp', smallestTarget().profiles.join()]],
    },
    {
      title: 'Extensions',
      source: addition('bf16'),
      ...on('1.0', 'pro_fp'),
      isRefused: true,
      notes: 'Now the target has `pro_fp`, and the tensors are bf16.',
      prompt: 'What else does it need, if anything?',
      answer:
        '**The extension `bf16`.** The floats of the profile are f16 and f32. The others are optional, and come as extensions.',
      figures: ({ smallestTarget }) => [['bf16', smallestTarget().extensions.join()]],
    },
    {
      title: 'Versions',
      source: quantization,
      ...on('1.0', 'pro_fp'),
      isRefused: true,
      notes: 'The same target, which follows version 1.0 of the specification. The program casts to MXFP4.',
      prompt: 'What must change: the profile, the extensions or the version?',
      answer:
        '**The extensions and the version.** It needs `mx_common` and `mx_fp4e2m1`, and those exist only in version `1.1.draft`.',
      figures: ({ smallestTarget, version }) => [
        ['1.0', version],
        ['mx_common', smallestTarget().extensions[0]!],
        ['mx_fp4e2m1', smallestTarget().extensions[1]!],
        ['1.1.draft', smallestTarget().version],
      ],
    },
    {
      title: 'Releases',
      source: quantization,
      ...on('1.1.draft', 'pro_fp', ['mx_common', 'mx_fp4e2m1']),
      release: 'llvm-22',
      views: { target: { search: 'mxfp4', typeFamily: 'all' } },
      isRefused: true,
      notes:
        'Now the target has all that the last step asked for. But the compiler is the release `llvm-22`, which also knows version `1.1.draft`.',
      prompt: 'Does it accept the program?',
      answer:
        '**No, it cannot even parse the type.** `!tosa.block_scaled` came later, and `llvm-2026-07` accepts it. A draft moves, so name the release as well as the target. You still see values, because Narrowcast runs the syntax of every release.',
      figures: ({ version, firstAcceptingRelease }) => [
        ['1.1.draft', version],
        ['llvm-2026-07', firstAcceptingRelease()],
      ],
    },
  ],
} satisfies Lesson;
