/* SIMDe (Debian: libsimde-dev): Arm's and WebAssembly's vector instructions as portable vector code. */
#define SIMDE_NO_NATIVE
#include <simde/arm/neon.h>
#include <simde/wasm/simd128.h>
#include <stdio.h>

static simde_uint8x16_t arm(simde_uint8x16_t a, simde_uint8x16_t b) {
  simde_int16x8_t x = simde_vreinterpretq_s16_u8(a), y = simde_vreinterpretq_s16_u8(b);
  simde_int32x4_t wide = simde_vmull_s16(simde_vget_low_s16(x), simde_vget_high_s16(y));
  x = simde_vqaddq_s16(simde_vcombine_s16(simde_vqmovn_s32(wide), simde_vshrn_n_s32(wide, 9)), simde_vminq_s16(x, y));
  b = simde_vbslq_u8(simde_vcgtq_u8(a, b), simde_vcntq_u8(a), simde_vrhaddq_u8(a, simde_vrbitq_u8(b)));
  b = simde_vaddq_u8(simde_vqtbl1q_u8(b, simde_vshrq_n_u8(a, 3)), simde_vzip1q_u8(simde_vclzq_u8(b), a));
  return simde_veorq_u8(simde_vextq_u8(b, simde_vrev32q_u8(a), 5), simde_vreinterpretq_u8_s16(x));
}

static simde_v128_t wasm(simde_v128_t a, simde_v128_t b) {
  simde_v128_t real = simde_wasm_f32x4_convert_i32x4(simde_wasm_i32x4_shr(a, 12));
  real = simde_wasm_f32x4_pmax(simde_wasm_f32x4_abs(real), simde_wasm_f32x4_convert_i32x4(simde_wasm_u32x4_shr(b, 13)));
  simde_v128_t whole = simde_wasm_i32x4_trunc_sat_f32x4(simde_wasm_f32x4_add(real, real));
  a = simde_wasm_i8x16_sub_sat(simde_wasm_u8x16_narrow_i16x8(a, whole), simde_wasm_i8x16_swizzle(b, simde_wasm_u8x16_shr(a, 4)));
  b = simde_wasm_i64x2_add(simde_wasm_u64x2_extmul_low_u32x4(a, b), simde_wasm_i16x8_q15mulr_sat(b, whole));
  return simde_wasm_v128_xor(simde_wasm_i16x8_shl(a, simde_wasm_i8x16_bitmask(b) & 7), b);
}

int main(void) {
  unsigned long long state[2] = {1, 2}, fresh[2] = {3, 4};
  for (int i = 0; i < 20000 * WORK; i++) {
    fresh[i & 1] = fresh[~i & 1] * 6364136223846793005 + 1442695040888963407;
    simde_vst1q_u8((uint8_t *)state, arm(simde_vld1q_u8((uint8_t *)state), simde_vld1q_u8((uint8_t *)fresh)));
    simde_wasm_v128_store(state, wasm(simde_wasm_v128_load(state), simde_wasm_v128_load(fresh)));
    fresh[0] ^= state[0] + state[1];
  }
  printf("%016llx %016llx\n", state[0], state[1]);
}
