/** The rules that rewrite what x86-64 lacks into what it has. */
package dev.foldsmith.x86.rules.legalise;
