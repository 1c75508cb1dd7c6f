/** Steps on addresses, objects and what reads or writes them. */
package dev.foldsmith.runtime.combine.memory;
