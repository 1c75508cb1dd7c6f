/** Reads the syntax trees of pattern classes into typed cases. */
package dev.foldsmith.processor.read;
