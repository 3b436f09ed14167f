// RUN: mlir-opt %s -split-input-file -verify-diagnostics \
// RUN:   -tosa-attach-target="specification_version=1.1.draft profiles=pro_fp extensions=fp8e4m3,mx_common,mx_fp4e2m1" \
// RUN:   -tosa-validate="strict-op-spec-alignment"

// Bilinear upscaling in fp8: every new pixel is rounded to 3 mantissa bits.
func.func @fp8_bilinear(%image: tensor<1x6x6x1xf8E4M3FN>)
    -> tensor<1x11x11x1xf8E4M3FN> {
  %scale = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>}
    : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<0> : tensor<2xindex>}
    : () -> !tosa.shape<2>
  %large = tosa.resize %image, %scale, %none, %none {mode = BILINEAR}
    : (tensor<1x6x6x1xf8E4M3FN>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>)
    -> tensor<1x11x11x1xf8E4M3FN>
  return %large : tensor<1x11x11x1xf8E4M3FN>
}

// -----

!mxfp4 = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>

// A block lies along the channels, so copying a pixel copies its scale too.
func.func @mxfp4_nearest(%image: tensor<1x3x3x32x!mxfp4>)
    -> tensor<1x5x5x32x!mxfp4> {
  %scale = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>}
    : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<0> : tensor<2xindex>}
    : () -> !tosa.shape<2>
  %large = tosa.resize %image, %scale, %none, %none {mode = NEAREST_NEIGHBOR}
    : (tensor<1x3x3x32x!mxfp4>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>)
    -> tensor<1x5x5x32x!mxfp4>
  return %large : tensor<1x5x5x32x!mxfp4>
}

// -----

!mxfp4 = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>

// Blending four pixels would blend four scales, so the verifier refuses it.
func.func @mxfp4_bilinear(%image: tensor<1x3x3x32x!mxfp4>)
    -> tensor<1x5x5x32x!mxfp4> {
  %scale = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>}
    : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<0> : tensor<2xindex>}
    : () -> !tosa.shape<2>
  // expected-error@+1 {{requires NEAREST_NEIGHBOR mode for block scaled input}}
  %large = tosa.resize %image, %scale, %none, %none {mode = BILINEAR}
    : (tensor<1x3x3x32x!mxfp4>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>)
    -> tensor<1x5x5x32x!mxfp4>
  return %large : tensor<1x5x5x32x!mxfp4>
}
