package dev.foldsmith.benchmarks.tools;

import java.io.IOException;

/** A tool that is missing, fails or gives a wrong result. The message is for the user. */
public final class Failure extends IOException {
  public Failure(String message) {
    super(message);
  }
}
