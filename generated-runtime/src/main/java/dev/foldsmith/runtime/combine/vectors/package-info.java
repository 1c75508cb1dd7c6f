/** Steps that follow lanes through shuffles, insertions and bitcasts. */
package dev.foldsmith.runtime.combine.vectors;
