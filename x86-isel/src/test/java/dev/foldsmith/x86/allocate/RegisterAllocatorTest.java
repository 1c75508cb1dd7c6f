package dev.foldsmith.x86.allocate;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.foldsmith.x86.layout.ControlFlow;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.MachineFunction;
import dev.foldsmith.x86.machine.Registers;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RegisterAllocatorTest {
  private static final int ALL = Registers.GENERAL | Registers.XMM;
  private static final int FUNCTIONS = Integer.getInteger("functions", 1500);

  @Test
  void everyOperandHoldsItsValueOnRandomFunctions() {
    for (long seed = 0; seed < FUNCTIONS; seed++) {
      MachineFunction function = RandomFunctions.make(seed, seed % 3 == 0 ? 3 : 25);
      ControlFlow flow = RegisterAllocator.prepare(function);
      AllocationChecker checker = new AllocationChecker(function);
      // With few XMM registers, their moves run out of scratch registers too.
      int allocatable = seed % 2 == 0 ? ALL : ALL & ~(1 << Registers.RBP) & 0x3FFFFF;
      int effort = seed % 5 == 0 ? 0 : Liveness.EFFORT;
      try {
        int written = RegisterAllocator.allocate(function, flow, allocatable, effort);
        Random paths = new Random(seed);
        for (int path = 0; path < 6; path++) {
          checker.check(written, paths);
        }
      } catch (AssertionError | RuntimeException failure) {
        throw new AssertionError("seed " + seed, failure);
      }
    }
  }

  @Test
  void theCheckerNoticesALostReload() {
    MachineFunction function = RandomFunctions.make(3, 1);
    AllocationChecker checker = new AllocationChecker(function);
    int written = RegisterAllocator.run(function, ALL);
    assertThat(function.blocks().get(0).instructions().removeIf(Instruction::isMove)).isTrue();

    assertThrows(AssertionError.class, () -> checker.check(written, new Random(0)));
  }
}
