/** What makes IR valid, beyond its syntax. The reader applies these rules as it goes. */
package dev.foldsmith.runtime.validity;
