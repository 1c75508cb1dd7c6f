package dev.foldsmith.runtime.text;

/** The longer lists of keywords, for LLVM 18 to 23. */
final class Vocabulary {
  static final String CONVENTIONS =
      "aarch64_sme_preservemost_from_x0 aarch64_sme_preservemost_from_x1 "
          + "aarch64_sme_preservemost_from_x2 aarch64_sve_vector_pcs aarch64_vector_pcs amdgpu_cs "
          + "amdgpu_cs_chain amdgpu_cs_chain_preserve amdgpu_es amdgpu_gfx amdgpu_gfx_whole_wave "
          + "amdgpu_gs amdgpu_hs amdgpu_kernel amdgpu_ls amdgpu_ps amdgpu_vs anyregcc "
          + "arm_aapcs_vfpcc arm_aapcscc arm_apcscc avr_intrcc avr_signalcc cc ccc "
          + "cfguard_checkcc cheriot_compartmentcallcc cheriot_compartmentcalleecc "
          + "cheriot_librarycallcc coldcc cxx_fast_tlscc fastcc ghccc graalcc hhvm_ccc hhvmcc "
          + "intel_ocl_bicc m68k_rtdcc msp430_intrcc preserve_allcc preserve_mostcc "
          + "preserve_nonecc ptx_device ptx_kernel riscv_vector_cc riscv_vls_cc spir_func "
          + "spir_kernel swiftcc swifttailcc tailcc win64cc x86_64_sysvcc x86_fastcallcc "
          + "x86_intrcc x86_regcallcc x86_stdcallcc x86_thiscallcc x86_vectorcallcc";

  /** Words that the parsers recognise by their text. */
  static final String OTHERS =
      "true false alias alignstack any asm attributes blockaddress c catch cleanup code_model comdat "
          + "constant datalayout declare default dllexport dllimport dso_local "
          + "dso_local_equivalent dso_preemptable externally_initialized filter from gc global hidden "
          + "ifunc inrange inteldialect local_unnamed_addr module no_cfi no_sanitize_address "
          + "no_sanitize_hwaddress none opaque partition personality poison prefalign prefix "
          + "prologue protected ptrauth sanitize_address_dyninit section sideeffect "
          + "source_filename splat syncscope thread_local triple type undef unnamed_addr "
          + "uselistorder uselistorder_bb vscale within zeroinitializer";

  private Vocabulary() {}
}
