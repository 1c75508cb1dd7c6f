package dev.foldsmith.fuzz.generate;

import dev.foldsmith.fuzz.run.Environment;
import dev.foldsmith.runtime.ir.DenormalModes;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Rounding;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * What one program is made of. Each has only a few types and topics, since values that meet often
 * find more than a thin spread of everything does.
 */
final class Style {
  private static final List<String> MODES =
      List.of("ieee", "preserve-sign", "positive-zero", "dynamic");

  final boolean isProvable;
  final boolean isStrict;
  final int statements;

  /** Whether operands come from far back, so that many values are live at once. */
  final boolean hasPressure;

  // Chances, in percent.
  final int flags;
  final int licences;
  final int undefined;
  final int noundef;

  private final Dice dice;
  private final List<Type> integers = new ArrayList<>();
  private final List<Type> floats = new ArrayList<>();
  private final List<Topic> topics = new ArrayList<>();
  private final int lanes;
  private final int vectors;
  private final int floatModes;
  private final int otherModes;
  private final Rounding rounding;
  private final boolean roundsDynamically;

  Style(Dice dice) {
    this.dice = dice;
    isProvable = dice.percent(10);
    isStrict = !isProvable && dice.percent(6);
    hasPressure = !isProvable && dice.percent(12);
    statements = isProvable ? dice.between(1, 4) : dice.between(2, hasPressure ? 70 : 12);
    flags = dice.of(0, 5, 15, 35);
    licences = isProvable ? 0 : dice.of(0, 0, 0, 0, 30);
    undefined = dice.of(0, 0, 3, 12);
    noundef = dice.of(0, 0, 15, 80);
    lanes = isProvable ? 2 : dice.of(1, 2, 2, 2, 3, 4, 4, 4, 5, 8, 16);
    vectors = dice.of(0, 0, 0, 30, 90);
    for (int i = dice.between(1, 3); i > 0; i--) {
      integers.add(Type.integer(isProvable ? dice.between(1, 8) : anyWidth()));
      floats.add(anyFloat());
    }
    for (Topic topic : Topic.values()) {
      int weight = topic == Topic.WITNESS ? dice.of(0, 4, 12) : dice.of(0, 0, 1, 3);
      topics.addAll(Collections.nCopies(topic.isProvable || !isProvable ? weight : 0, topic));
    }
    topics.addAll(Collections.nCopies(isStrict ? 12 : 1, isStrict ? Topic.FLOAT : Topic.INTEGER));
    otherModes = dice.percent(20) ? dice.of(5, 5, 15, dice.below(16)) : 0;
    floatModes = dice.percent(3) ? dice.below(16) : otherModes;
    rounding = isStrict ? hardwareRounding() : Rounding.NEAREST_EVEN;
    roundsDynamically = isStrict && dice.percent(60);
  }

  private int anyWidth() {
    return dice.percent(70)
        ? dice.of(8, 8, 16, 32, 32, 64, 64)
        : dice.of(1, 2, 3, 24, 48, 65, 128, 128, 256, dice.between(1, 64), dice.between(65, 200));
  }

  private Type anyFloat() {
    return dice.percent(70)
        ? dice.of(Type.FLOAT, Type.DOUBLE)
        : dice.of(Type.HALF, Type.HALF, Type.BFLOAT, Type.X86_FP80, Type.X86_FP80, Type.FP128);
  }

  private Rounding hardwareRounding() {
    return dice.of(Rounding.NEAREST_EVEN, Rounding.DOWNWARD, Rounding.UPWARD, Rounding.TOWARD_ZERO);
  }

  Topic topic() {
    return dice.among(topics);
  }

  Type integer() {
    return dice.among(integers);
  }

  Type floating() {
    return dice.among(floats);
  }

  Type number() {
    return !isProvable && dice.percent(topics.contains(Topic.FLOAT) ? 50 : 5)
        ? floating()
        : integer();
  }

  Type vectorOf(Type scalar) {
    return Type.vector(lanes, scalar);
  }

  /** The scalar, or at times a vector of it. */
  Type shaped(Type scalar) {
    return dice.percent(vectors) ? vectorOf(scalar) : scalar;
  }

  /** What a constrained operation may say of the rounding that it runs under. */
  String roundingName() {
    return switch (rounding) {
      case DOWNWARD -> roundsDynamically ? "dynamic" : "downward";
      case UPWARD -> roundsDynamically ? "dynamic" : "upward";
      case TOWARD_ZERO -> roundsDynamically ? "dynamic" : "towardzero";
      default -> roundsDynamically ? "dynamic" : "tonearest";
    };
  }

  /** What every call says, after a space. */
  String callAttributes() {
    return isStrict ? " strictfp" : "";
  }

  /** What every function says, after a space. */
  String functionAttributes() {
    return callAttributes()
        + (otherModes == 0 ? "" : " \"denormal-fp-math\"=" + spell(otherModes))
        + (floatModes == otherModes ? "" : " \"denormal-fp-math-f32\"=" + spell(floatModes));
  }

  private static String spell(int modes) {
    return "\"" + MODES.get(modes >> 2) + "," + MODES.get(modes & 3) + "\"";
  }

  /** Modes that the attributes allow. */
  Environment environment() {
    int others = actual(otherModes);
    return new Environment(
        floatModes == otherModes ? others : actual(floatModes),
        others,
        roundsDynamically ? hardwareRounding() : rounding);
  }

  private int actual(int modes) {
    int output = modes >> 2;
    int input = modes & 3;
    return (output == DenormalModes.DYNAMIC ? dice.below(3) : output) << 2
        | (input == DenormalModes.DYNAMIC ? dice.below(3) : input);
  }
}
