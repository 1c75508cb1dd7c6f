/**
 * Keeps vectors in XMM registers. Rules select what is the same in each lane; this package cuts
 * vectors into registers, and moves lanes between them.
 */
package dev.foldsmith.x86.lower.vector;
