/** The register allocator: see {@link dev.foldsmith.x86.allocate.RegisterAllocator}. */
package dev.foldsmith.x86.allocate;
