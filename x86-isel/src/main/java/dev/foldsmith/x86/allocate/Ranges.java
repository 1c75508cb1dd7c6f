package dev.foldsmith.x86.allocate;

import java.util.Arrays;

/** A set of positions, as sorted half-open ranges. */
final class Ranges {
  private int[] bounds = new int[2];
  private int size;

  int count() {
    return size >> 1;
  }

  int from(int range) {
    return bounds[2 * range];
  }

  int to(int range) {
    return bounds[2 * range + 1];
  }

  int start() {
    return bounds[0];
  }

  int end() {
    return bounds[size - 1];
  }

  /** Adds a range that comes after all the others. */
  void append(int from, int to) {
    if (size > 0 && bounds[size - 1] == from) {
      bounds[size - 1] = to;
    } else {
      insert(count(), from, to);
    }
  }

  private void insert(int range, int from, int to) {
    if (size == bounds.length) {
      bounds = Arrays.copyOf(bounds, 2 * size);
    }
    if (2 * range < size) {
      System.arraycopy(bounds, 2 * range, bounds, 2 * range + 2, size - 2 * range);
    }
    bounds[2 * range] = from;
    bounds[2 * range + 1] = to;
    size += 2;
  }

  /** The first range that ends after a position, or {@link #count}. */
  int search(int position) {
    int low = 0;
    int high = size >> 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (bounds[2 * middle + 1] <= position) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  boolean covers(int position) {
    int range = search(position);
    return 2 * range < size && bounds[2 * range] <= position;
  }

  /** Takes time in the size of the other set. */
  boolean overlaps(Ranges other) {
    for (int i = 0; i < other.count(); i++) {
      int range = search(other.from(i));
      if (range < count() && from(range) < other.to(i)) {
        return true;
      }
    }
    return false;
  }

  /** Adds a set that it does not overlap. */
  void addAll(Ranges other) {
    for (int i = 0; i < other.count(); i++) {
      int from = other.from(i);
      int to = other.to(i);
      int range = search(from);
      boolean joinsLeft = range > 0 && to(range - 1) == from;
      boolean joinsRight = range < count() && from(range) == to;
      if (joinsLeft && joinsRight) {
        System.arraycopy(bounds, 2 * range + 1, bounds, 2 * range - 1, size - 2 * range - 1);
        size -= 2;
      } else if (joinsLeft) {
        bounds[2 * range - 1] = to;
      } else if (joinsRight) {
        bounds[2 * range] = from;
      } else {
        insert(range, from, to);
      }
    }
  }

  Ranges copy() {
    Ranges copy = new Ranges();
    copy.bounds = Arrays.copyOf(bounds, size + 2);
    copy.size = size;
    return copy;
  }
}
