package dev.foldsmith.runtime.validity;

/** The architectures that a target triple may name. */
public final class Architectures {
  private static final String NAMES =
      " x86_64 unknown aarch64 aarch64_32 aarch64_be amd64 amdgcn amdil amdil64 arc avr csky "
          + "hexagon hsail hsail64 i386 i486 i586 i686 i786 i886 i986 lanai le32 le64 loongarch32 "
          + "loongarch64 m68k msp430 nvptx nvptx64 powerpc powerpc64 powerpc64le powerpcle "
          + "powerpcspe ppc ppc32 ppc32le ppc64 ppc64le ppcle ppu r600 renderscript32 "
          + "renderscript64 riscv32 riscv32be riscv64 riscv64be s390x shave sparc sparc64 sparcel "
          + "sparcv9 spir spir64 systemz tce tcele ve wasm32 wasm64 x86_64h xcore xscale xscaleeb "
          + "xtensa ";

  /** These are followed by a version or a variant. */
  private static final String[] FAMILIES = {
    "amdgpu", "arm", "bpf", "dxil", "kalimba", "mips", "spirv", "thumb"
  };

  private Architectures() {}

  public static boolean isKnown(String architecture) {
    for (String family : FAMILIES) {
      if (architecture.startsWith(family)) {
        return true;
      }
    }
    return architecture.isEmpty()
        || (!architecture.contains(" ") && NAMES.contains(" " + architecture + " "));
  }
}
