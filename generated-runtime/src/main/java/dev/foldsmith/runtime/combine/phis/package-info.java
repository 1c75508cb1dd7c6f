/** Steps that remove phis, or move operations through them. */
package dev.foldsmith.runtime.combine.phis;
