/** The shipped rules, a topic a class. */
package dev.foldsmith.patterns;
