/**
 * Turns a function into a DAG, in place, and combines, legalises and selects it for a {@link
 * dev.foldsmith.runtime.dag.Target}. {@link dev.foldsmith.runtime.dag.stages.Dag} runs the stages.
 *
 * <h2>The DAG when selection ends</h2>
 *
 * <p><b>Order.</b> Every block is reachable, or has its address taken. A block's list has its phis
 * first and is a topological order. Its effects are chained in the order of the list, so code that
 * inserts or moves nodes has no chain to mend. Operands may be nodes of dominating blocks.
 *
 * <p><b>Types.</b> A value is an integer of at most 64 bits, with garbage above its width, or a
 * floating-point scalar. Pointers are {@code i64}. Other types are <em>split</em>: see below.
 *
 * <p><b>Leaves.</b> {@code CONSTANT} (never poison, undef or null), {@code GLOBAL} of type {@code
 * i64} (thread-local ones too), a block address as an {@code OPAQUE} of type {@code i64}, and
 * {@code ARGUMENT}. Any may stand where a register is wanted. Inline assembly, metadata operands
 * and the clauses of a landing pad are left as they were read.
 *
 * <p><b>Nodes.</b>
 *
 * <ul>
 *   <li>{@code MACHINE}, with the operands of its {@code Opcode}. A volatile or atomic access keeps
 *       those flags. A glued producer may have several consumers or be in another block only if
 *       rules shared it; the scheduler gives each consumer a copy.
 *   <li>{@code ADDRESS}(base, index, scale, displacement), as an operand of {@code MACHINE} nodes.
 *       A missing base or index is the constant 0; otherwise they are any {@code i64} values, such
 *       as globals and frame slots.
 *   <li>{@code TRUNC}, {@code ANYEXT} and {@code FREEZE}, which cost nothing.
 *   <li>{@code ALLOCA} of type {@code i64}, with its element type and alignment: a frame slot if
 *       {@code Node.isFrameSlot()}, else a dynamic allocation with an {@code i64} count.
 *   <li>{@code PHI}, {@code PART}, {@code CALL}, {@code LANDINGPAD} and terminators. The operand of
 *       a conditional {@code BR} is a {@code MACHINE} node with a {@code BRANCH} result, just
 *       before it. The condition and cases of a {@code SWITCH} are as they were.
 *   <li>Whatever {@code Target.lowersItself}, such as atomics.
 * </ul>
 *
 * <p><b>Split values at the ABI.</b> An aggregate, a vector or an integer over 64 bits is the flat
 * list of scalars that {@link dev.foldsmith.runtime.dag.Parts#of} gives, each with its type and its
 * place in memory.
 *
 * <ul>
 *   <li>An {@code ARGUMENT}, {@code CALL}, {@code INVOKE}, {@code CALLBR}, {@code LANDINGPAD},
 *       {@code CMPXCHG}, {@code ATOMIC_RMW}, {@code VA_ARG} or atomic {@code LOAD} of a split type
 *       keeps that type. Its only users are {@code PART} nodes, one at most for each {@code
 *       Parts.index}. They come directly after it; for an argument, first in the entry block; for a
 *       terminator, first in its first successor, which then has no other predecessor.
 *   <li>In the operands of a call, {@code RET}, {@code RESUME} or an atomic access, each split
 *       value is replaced by its parts, in order. The callee stays last. {@code
 *       Node.argumentCount()} and the {@code CallSite}'s attributes still count the original
 *       arguments, whose types {@code Parts.argumentType} gives. The function's own are in its
 *       {@code Global}.
 * </ul>
 */
package dev.foldsmith.runtime.dag;
