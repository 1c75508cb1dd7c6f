/**
 * What the lowering passes share: the calling convention and the instructions that no rule selects.
 */
package dev.foldsmith.x86.lower;
