/** The rules that cover legal operations with instructions. */
package dev.foldsmith.x86.rules.select;
