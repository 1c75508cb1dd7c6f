/** Steps on branches, switches and the blocks that they never reach. */
package dev.foldsmith.runtime.combine.control;
