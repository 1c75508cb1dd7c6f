/** Tests {@code opt} and {@code llc} on seeded random programs. It is not shipped. */
package dev.foldsmith.fuzz;
