/** What generated matchers call, and how the packs that hold them are chosen and watched. */
package dev.foldsmith.runtime.rules;
