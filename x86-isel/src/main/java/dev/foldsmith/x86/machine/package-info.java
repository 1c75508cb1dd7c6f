/** Machine code in SSA form, as lowering builds it and the allocator and the emitter read it. */
package dev.foldsmith.x86.machine;
