package dev.foldsmith.runtime.rules;

/** When a rule may fire. A set of stages is the sum of these bits. */
public final class Stages {
  /** In {@code opt}. */
  public static final int IR = 1;

  /** In the DAG's combines, before and after legalising. */
  public static final int DAG = 2;

  public static final int LEGALISE = 4;
  public static final int SELECT = 8;

  private Stages() {}
}
