package dev.foldsmith.x86.layout;

import dev.foldsmith.x86.machine.Edge;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.Jump;
import dev.foldsmith.x86.machine.MachineBlock;
import java.util.ArrayList;

/** Estimates the probabilities that lowering left open, and from them how often each block runs. */
public final class Frequencies {
  private static final float TRIPS = 10;
  private static final float RARELY = 1f / 2048;
  private static final float LEAST = 1e-6f;
  private static final float MOST = 1e9f;

  /** A way out of more loops than this goes unnoticed by the outer ones, which bounds the work. */
  private static final int MOST_LEVELS = 8;

  private Frequencies() {}

  public static void estimate(ControlFlow flow) {
    for (int b = flow.size() - 1; b >= 0; b--) {
      estimateEdges(flow, flow.block(b));
    }
    float[] arriving = new float[flow.size()];
    arriving[0] = 1;
    for (int b = 0; b < flow.size(); b++) {
      passOn(flow, b, arriving);
    }
  }

  private static void passOn(ControlFlow flow, int b, float[] arriving) {
    MachineBlock block = flow.block(b);
    float frequency = arriving[b] * (flow.headed(block) == null ? 1 : TRIPS);
    block.setFrequency(Math.max(LEAST, Math.min(MOST, frequency)));
    Loop loop = flow.loop(block);
    ArrayList<Edge> edges = block.successors();
    for (int e = 0; e < edges.size(); e++) {
      int to = flow.position(edges.get(e).to());
      if (to > b && (loop == null || loop.contains(to))) {
        arriving[to] += block.frequency() * edges.get(e).probability();
      } else if (to > b && loop != null) {
        loop.leave(to, block.frequency() * edges.get(e).probability(), 0);
      }
    }
    for (; loop != null && loop.end == b + 1; loop = loop.parent) {
      shareOut(loop, arriving);
    }
  }

  /** A loop is left as often as it is entered. */
  private static void shareOut(Loop loop, float[] arriving) {
    float total = Float.MIN_NORMAL;
    for (Loop.Exit exit = loop.exits; exit != null; exit = exit.next()) {
      total += exit.flow();
    }
    Loop parent = loop.parent;
    for (Loop.Exit exit = loop.exits; exit != null; exit = exit.next()) {
      float flow = arriving[loop.first] * (exit.flow() / total);
      if (parent == null || parent.contains(exit.to()) || exit.levels() == MOST_LEVELS) {
        arriving[exit.to()] += flow;
      } else {
        parent.leave(exit.to(), flow, exit.levels() + 1);
      }
    }
  }

  /** Also finds the block cold if all ways out of it are. */
  private static void estimateEdges(ControlFlow flow, MachineBlock block) {
    ArrayList<Edge> edges = block.successors();
    Instruction last = block.last();
    boolean cold = !edges.isEmpty() || last.kind() == Instruction.Kind.UNREACHABLE;
    Loop loop = flow.loop(block);
    float total = 0;
    for (int e = 0; e < edges.size(); e++) {
      Edge edge = edges.get(e);
      cold &= edge.to().isCold();
      float weight = edge.probability();
      if (weight < 0) {
        weight = guess(last, e);
        if (edge.to().isCold()) {
          weight *= RARELY;
        } else if (loop != null && !loop.contains(flow.position(edge.to()))) {
          weight /= TRIPS;
        }
      }
      edge.setProbability(Math.max(weight, LEAST));
      total += edge.probability();
    }
    for (int e = 0; e < edges.size(); e++) {
      edges.get(e).setProbability(edges.get(e).probability() / total);
    }
    if (cold || block.landingPad() != null) {
      block.markCold();
    }
  }

  /** Two values are more often different than equal. */
  private static float guess(Instruction last, int successor) {
    Jump jump = last.jump();
    return jump == (successor == 0 ? Jump.E : Jump.NE) ? 0.6f : 1;
  }
}
