package dev.foldsmith.x86.machine;

/** A way from one block to another. Lowering makes at most one for each pair. */
public final class Edge {
  private final MachineBlock from;
  private MachineBlock to;
  private float probability;
  private int index;

  Edge(MachineBlock from, MachineBlock to, float probability) {
    this.from = from;
    this.to = to;
    this.probability = probability;
  }

  public MachineBlock from() {
    return from;
  }

  public MachineBlock to() {
    return to;
  }

  public void redirect(MachineBlock target) {
    to = target;
  }

  /** The share of its block's exits; {@link MachineBlock#UNKNOWN} until it has been estimated. */
  public float probability() {
    return probability;
  }

  public void setProbability(float probability) {
    this.probability = probability;
  }

  /** Its place among its block's successors. */
  public int index() {
    return index;
  }

  void setIndex(int index) {
    this.index = index;
  }

  /** How often it is expected to be taken for each call of the function. */
  public float frequency() {
    return from.frequency() * probability;
  }
}
