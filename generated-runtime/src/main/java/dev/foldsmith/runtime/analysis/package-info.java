/** What is known about a value: from constants, from annotations and from proved facts. */
package dev.foldsmith.runtime.analysis;
