package dev.foldsmith.processor.model;

import dev.foldsmith.prover.claim.Expr;
import java.util.Map;

/**
 * A replacement as a matcher builds it. Where the claim has a callee's meaning, this has a {@code
 * MACHINE} node whose operands are the call's.
 *
 * @param callees by the ids of those nodes
 */
public record Emission(Expr root, Map<Integer, Callee> callees) {}
