/** Steps on trees of scalar operations, which no rule of a fixed shape covers. */
package dev.foldsmith.runtime.combine.values;
