package dev.foldsmith.processor.model;

/**
 * An instruction with its meaning: a case whose match is a {@code MACHINE} node over the method's
 * parameters, and whose replacement is the method's body.
 */
public record DefinedInstruction(Callee.Instruction instruction, Case meaning) {}
