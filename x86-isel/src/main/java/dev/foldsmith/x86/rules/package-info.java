/** What x86-64 has, and the proved rules that bring a DAG down to it. */
package dev.foldsmith.x86.rules;
