package dev.foldsmith.x86.machine;

import java.util.List;

/**
 * The text of inline assembly.
 *
 * @param numbering for each {@code $n}, an operand's index or the complement of a result's
 */
public record InlineAssembly(String template, boolean intelSyntax, List<Integer> numbering) {}
