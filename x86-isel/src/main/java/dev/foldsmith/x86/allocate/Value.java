package dev.foldsmith.x86.allocate;

import dev.foldsmith.x86.machine.Constant;
import dev.foldsmith.x86.machine.Places;
import dev.foldsmith.x86.machine.RegisterClass;
import dev.foldsmith.x86.machine.Virtual;
import org.jspecify.annotations.Nullable;

/** What the allocator knows of a virtual register. */
final class Value {
  final Virtual virtual;
  final RegisterClass registerClass;
  final @Nullable Constant recipe;

  /** Where it is live. A constant is nowhere, as it can be dropped at any time. */
  final Ranges live = new Ranges();

  /** The position of its definition; -1 for a constant. */
  int definition = -1;

  /** Its first and last entries in {@link Numbering#usePosition}, or -1. */
  int firstUse = -1;

  int lastUse = -1;

  /** The values that it would like to share a register with, itself among them. */
  Web web;

  /** The next value of its web. */
  @Nullable Value sibling;

  /** The phi that it is computed from by instructions that work in place. */
  @Nullable Value origin;

  /** It stays in a web of its own. */
  boolean solitary;

  // As blocks are walked in order.
  int register = Places.NONE;
  int nextUse = -1;
  float presence;
  float dirtiness;

  /** How often the stores would run that save it only where it loses its register. */
  float storeCost;

  boolean storedAtDefinition;

  /** The register that it is defined in, and after which of its block's new instructions. */
  int definedIn = Places.NONE;

  int definedAfter = -1;

  /** The last plan whose region it was found to enter. */
  @Nullable Plan enteredIn;

  @SuppressWarnings("NullAway") // The web only keeps the reference.
  Value(Virtual virtual, @Nullable Constant recipe) {
    this.virtual = virtual;
    this.registerClass = RegisterClass.of(virtual.type());
    this.recipe = recipe;
    this.web = new Web(this, live);
  }

  boolean isConstant() {
    return recipe != null;
  }

  /** Whether moving it takes 16 bytes. */
  boolean isWide() {
    return virtual.bits() > Long.SIZE;
  }
}
