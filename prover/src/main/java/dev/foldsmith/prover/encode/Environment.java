package dev.foldsmith.prover.encode;

import dev.foldsmith.prover.term.Width;
import dev.foldsmith.runtime.ir.DenormalModes;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.number.Rounding;
import dev.foldsmith.runtime.number.Word;
import dev.foldsmith.runtime.semantics.Denormals;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The floating-point environment: the denormal modes that the function declares and those in force,
 * once for {@code float} and once for all other formats, and the dynamic rounding direction.
 */
public final class Environment<W extends Word<W>> {
  private final World<W> world;
  private final Set<FloatFormat> used = EnumSet.noneOf(FloatFormat.class);

  /** For a function whose modes are known. */
  private final @Nullable Function function;

  Environment(World<W> world) {
    this(world, null);
  }

  Environment(World<W> world, @Nullable Function function) {
    this.world = world;
    this.function = function;
  }

  /** A format for each set of modes that has been read. */
  public Set<FloatFormat> formats() {
    return EnumSet.copyOf(used);
  }

  public W declared(FloatFormat format) {
    FloatFormat owner = format == FloatFormat.FLOAT ? format : FloatFormat.DOUBLE;
    used.add(owner);
    Width width = Width.of(Denormals.DECLARED_WIDTH);
    return function == null
        ? world.input("modes " + owner, width)
        : world.constant(Bits.of(width.max(), function.denormalModes(owner)), width);
  }

  public W inputMode(FloatFormat format) {
    return inForce(Denormals.inputMode(declared(format)), "input mode", format);
  }

  public W outputMode(FloatFormat format) {
    return inForce(Denormals.outputMode(declared(format)), "output mode", format);
  }

  private W inForce(W declared, String name, FloatFormat format) {
    String owner = format == FloatFormat.FLOAT ? " of float" : "";
    W dynamic = world.input(name + owner, Width.of(Denormals.MODE_WIDTH));
    W usual = declared.constant(DenormalModes.IEEE);
    return Denormals.allows(declared, declared)
        .pick(declared, Denormals.allows(declared, dynamic).pick(dynamic, usual));
  }

  public W rounding() {
    W code = world.input("rounding", Width.of(Rounding.WIDTH));
    return code.ult(code.constant(Rounding.values().length)).pick(code, code.zero());
  }
}
