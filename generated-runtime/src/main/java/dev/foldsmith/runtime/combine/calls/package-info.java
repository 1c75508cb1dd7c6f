/** Steps on calls of the C library. */
package dev.foldsmith.runtime.combine.calls;
