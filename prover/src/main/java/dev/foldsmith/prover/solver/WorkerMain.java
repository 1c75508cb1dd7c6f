package dev.foldsmith.prover.solver;

import com.microsoft.z3.Native;
import com.microsoft.z3.Z3Exception;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The worker process: it answers each query on its input with one line, in a fresh context. */
final class WorkerMain {
  /** Starts each answer, which tells it from anything that the JVM may print. */
  static final String ANSWER = "answer ";

  /** Ends each answer, which tells it from one that a crash has cut short. */
  static final String END = ".";

  static final String ERROR = "ERROR ";

  private static final Pattern VALUE = Pattern.compile("#x(\\w+)|#b(\\w+)|true|false");
  private static final Pattern NUMBER = Pattern.compile("\\d+");
  private static final String MEGABYTES = "4096";

  private final long context;

  private WorkerMain(long context) {
    this.context = context;
  }

  public static void main(String[] args) throws InterruptedException {
    BlockingQueue<Query> queries = new LinkedBlockingQueue<>();
    Thread reader = new Thread(() -> readUntilParentEnds(queries));
    reader.setDaemon(true);
    reader.start();
    Native.globalParamSet("memory_max_size", MEGABYTES);
    while (true) {
      System.out.println(ANSWER + answer(queries.take()) + END);
      System.out.flush();
    }
  }

  /** The pipe closes however the parent ends, and this thread sees it even while Z3 is busy. */
  private static void readUntilParentEnds(BlockingQueue<Query> queries) {
    DataInputStream in = new DataInputStream(new BufferedInputStream(System.in));
    try {
      while (true) {
        queries.add(Query.readFrom(in));
      }
    } catch (IOException e) {
      System.exit(0);
    }
  }

  private static String answer(Query query) {
    long config = Native.mkConfig();
    long context = Native.mkContextRc(config);
    Native.delConfig(config);
    Native.setInternalErrorHandler(context);
    try {
      return new WorkerMain(context).decide(query);
    } catch (Z3Exception e) {
      String message = String.valueOf(e.getMessage()).replace('\n', ' ');
      return message.contains("resource limit") || message.contains("canceled")
          ? "UNKNOWN"
          : ERROR + message;
    } finally {
      Native.delContext(context);
    }
  }

  private String decide(Query query) {
    run("(set-option :produce-unsat-cores " + (query.wishes() > 0) + ")" + query.script());
    run("(set-option :rlimit " + query.effort() + ")");
    String status = query.wishes() == 0 ? run(query.check()) : grantWishes(query.wishes());
    run("(set-option :rlimit 0)");
    return switch (status) {
      case "sat" -> "SAT" + values(query.variables());
      case "unsat" -> "UNSAT";
      case "unknown" -> "UNKNOWN";
      default -> throw new Z3Exception(status);
    };
  }

  /** Gives up the last wish of each conflict, then takes back those that were not to blame. */
  private String grantWishes(int count) {
    TreeSet<Integer> granted = new TreeSet<>(IntStream.range(0, count).boxed().toList());
    TreeSet<Integer> dropped = new TreeSet<>();
    String status = checkAssuming(granted);
    while (status.equals("unsat")) {
      int last =
          NUMBER
              .matcher(run("(get-unsat-core)"))
              .results()
              .mapToInt(wish -> Integer.parseInt(wish.group()))
              .max()
              .orElse(-1);
      if (!granted.remove(last)) {
        return status;
      }
      dropped.add(last);
      status = checkAssuming(granted);
    }
    if (!status.equals("sat") || dropped.size() < 2) {
      return status;
    }
    for (int wish : dropped) {
      granted.add(wish);
      if (!checkAssuming(granted).equals("sat")) {
        granted.remove(wish);
      }
    }
    return checkAssuming(granted);
  }

  private String checkAssuming(Set<Integer> wishes) {
    return run(
        wishes.stream()
            .map(wish -> "w" + wish)
            .collect(Collectors.joining(" ", "(check-sat-assuming (", "))")));
  }

  private String values(int count) {
    if (count == 0) {
      return "";
    }
    String names =
        IntStream.range(0, count).mapToObj(i -> "v" + i).collect(Collectors.joining(" "));
    Matcher value = VALUE.matcher(run("(get-value (" + names + "))"));
    StringBuilder line = new StringBuilder();
    while (value.find()) {
      line.append(' ');
      if (value.group(1) != null) {
        line.append(value.group(1));
      } else if (value.group(2) != null) {
        line.append(new BigInteger(value.group(2), 2).toString(16));
      } else {
        line.append(value.group().equals("true") ? 1 : 0);
      }
    }
    return line.toString();
  }

  /** Z3 carries on after an error, so an answer that follows one must never be read. */
  private String run(String commands) {
    String output = Native.evalSmtlib2String(context, commands).strip();
    if (output.contains("(error")) {
      throw new Z3Exception(output);
    }
    return output;
  }
}
