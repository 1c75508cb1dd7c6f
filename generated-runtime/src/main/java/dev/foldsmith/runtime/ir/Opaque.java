package dev.foldsmith.runtime.ir;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What an {@link Op#OPAQUE} operand is. Rules never look inside one; a back end does. */
public final class Opaque {
  /** The kinds of opaque operand. */
  public enum Kind {
    /** A constant expression over the node's operands. */
    EXPRESSION,
    /** {@code splat (...)} of the node's operand, which is no number. */
    SPLAT,
    /** An array of {@link #bytes()}, written {@code c"..."}. */
    STRING,
    /** The address of the block named {@link #text()} in the function that is the operand. */
    BLOCK_ADDRESS,
    /** Any other constant, such as {@code none} or a {@code ppc_fp128}. */
    OTHER_CONSTANT,
    INLINE_ASSEMBLY,
    METADATA
  }

  private static final byte[] NO_BYTES = {};

  private final Kind kind;
  private final String text;
  private final byte[] bytes;
  private final Op op;
  private final int flags;
  private final @Nullable Type elementType;
  private @Nullable Metadata metadata;

  private Opaque(Kind kind, String text, byte[] bytes, Op op, int flags, @Nullable Type element) {
    this.kind = kind;
    this.text = text;
    this.bytes = bytes;
    this.op = op;
    this.flags = flags;
    this.elementType = element;
  }

  public static Opaque of(Kind kind, String text) {
    return new Opaque(kind, text, NO_BYTES, Op.OPAQUE, 0, null);
  }

  public static Opaque string(byte[] bytes) {
    return new Opaque(Kind.STRING, "", bytes, Op.OPAQUE, 0, null);
  }

  /** An expression. Its text is what stands between the flags and the parenthesis. */
  public static Opaque expression(Op op, int flags, @Nullable Type elementType, String text) {
    return new Opaque(Kind.EXPRESSION, text, NO_BYTES, op, flags, elementType);
  }

  /** A metadata operand: its spelling, and the node that it names unless it is a string. */
  public static Opaque metadata(String text, @Nullable Metadata node) {
    Opaque operand = of(Kind.METADATA, text);
    operand.metadata = node;
    return operand;
  }

  /** The node that a metadata operand names. */
  public @Nullable Metadata metadata() {
    return metadata;
  }

  public Kind kind() {
    return kind;
  }

  /** Its spelling, a character for each byte. */
  public String text() {
    return text;
  }

  /** The contents of a string. Do not change them. */
  public byte[] bytes() {
    return bytes;
  }

  /** The operation of an expression. */
  public Op op() {
    return op;
  }

  public int flags() {
    return flags;
  }

  /** The source type of a {@code getelementptr} expression. */
  public Type elementType() {
    return Objects.requireNonNull(elementType);
  }

  boolean isConstant() {
    return kind != Kind.INLINE_ASSEMBLY && kind != Kind.METADATA;
  }

  boolean sameAs(Opaque other) {
    return kind == other.kind
        && op == other.op
        && flags == other.flags
        && elementType == other.elementType
        && text.equals(other.text)
        && Arrays.equals(bytes, other.bytes);
  }
}
