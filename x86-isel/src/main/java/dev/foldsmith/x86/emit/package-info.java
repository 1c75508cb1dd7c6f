/** Writes functions and data as AT&amp;T assembly for the GNU assembler. */
package dev.foldsmith.x86.emit;
