package dev.foldsmith.runtime.ir;

import java.nio.charset.StandardCharsets;

/** A value or block, with its name and its place in the text that it was read from. */
public abstract sealed class Local permits Described, Block {
  private int nameStart = -1;
  private int nameLength;
  private int position = -1;

  Local() {}

  /** Names it by a stretch of its module's text, quotes included and {@code %} left out. */
  public final void setName(int start, int length) {
    nameStart = start;
    nameLength = length;
  }

  /** Names it by a number, or takes its name away if that is -1. */
  public final void setNumber(int number) {
    setName(number, 0);
  }

  /** Whether it has a name or a number. The writer makes one up for the others. */
  public final boolean isNamed() {
    return nameStart >= 0;
  }

  /** The number that it goes by, or -1. */
  public final int number() {
    return nameLength == 0 ? nameStart : -1;
  }

  public final int nameStart() {
    return nameStart;
  }

  /** The length of its name in the module's text; 0 if it has a number or nothing. */
  public final int nameLength() {
    return nameLength;
  }

  /** Where its definition starts in the module's text, or -1. */
  public final int position() {
    return position;
  }

  public final void setPosition(int position) {
    this.position = position;
  }

  final String nameIn(Module module) {
    if (nameLength == 0) {
      return isNamed() ? Integer.toString(nameStart) : "";
    }
    return new String(module.text(), nameStart, nameLength, StandardCharsets.UTF_8);
  }
}
