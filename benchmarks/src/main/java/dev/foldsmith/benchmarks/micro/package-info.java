/** JMH benchmarks of single stages. */
package dev.foldsmith.benchmarks.micro;
