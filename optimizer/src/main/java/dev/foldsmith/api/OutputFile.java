package dev.foldsmith.api;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.WritableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A file that keeps its old contents until {@link #commit}. A symbolic link is followed, and a
 * device or pipe is written directly.
 */
final class OutputFile implements Closeable {
  private static final int MAX_LINKS = 40;

  private final Path target;
  private final @Nullable Path draft;
  private final WritableByteChannel channel;
  private final OutputStream stream;

  /** Deletes the draft if the process is told to stop. */
  private final Thread cleaner =
      new Thread() {
        @Override
        public void run() {
          if (draft != null) {
            draft.toFile().delete();
          }
        }
      };

  OutputFile(Path path) throws IOException {
    target = followLinks(path);
    if (Files.exists(target) && (!Files.isRegularFile(target) || isDescriptor(target))) {
      draft = null;
      channel = Files.newByteChannel(target, StandardOpenOption.APPEND);
      stream = new BlockStream(channel);
      return;
    }
    if (Files.exists(target) && !Files.isWritable(target)) {
      throw new AccessDeniedException(path.toString());
    }
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    draft = target.resolveSibling(".foldsmith-" + unique + ".tmp");
    channel = Files.newByteChannel(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    stream = new BlockStream(channel);
    Runtime.getRuntime().addShutdownHook(cleaner);
    try {
      // Before anything is written, so that a private file's contents are never open to others.
      PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
      if (old != null && Files.exists(target)) {
        inherit(draft, old.readAttributes());
      }
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  private static void inherit(Path draft, PosixFileAttributes old) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
    view.setPermissions(old.permissions());
    try {
      view.setGroup(old.group());
      view.setOwner(old.owner());
    } catch (FileSystemException e) {
      // Only root may give a file away, and the text is worth more than its owner.
    }
  }

  /** {@code /dev/stdout} may lead to a regular file, but one that somebody else holds open. */
  private static boolean isDescriptor(Path path) {
    return path.startsWith("/dev/fd") || path.startsWith("/proc");
  }

  /** Unlike {@link Path#toRealPath}, this accepts a link to a file that does not exist yet. */
  private static Path followLinks(Path path) throws IOException {
    Path at = path;
    for (int links = 0; Files.isSymbolicLink(at) && !isDescriptor(at); links++) {
      if (links == MAX_LINKS) {
        throw new FileSystemException(path.toString(), null, "too many levels of symbolic links");
      }
      at = at.resolveSibling(Files.readSymbolicLink(at));
    }
    return at;
  }

  OutputStream stream() {
    return stream;
  }

  void commit() throws IOException {
    stream.flush();
    channel.close();
    if (draft != null) {
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  @Override
  public void close() throws IOException {
    try {
      channel.close();
    } finally {
      if (draft != null) {
        Files.deleteIfExists(draft);
        dismissCleaner();
      }
    }
  }

  private void dismissCleaner() {
    try {
      Runtime.getRuntime().removeShutdownHook(cleaner);
    } catch (IllegalStateException e) {
      // The process is stopping, so it has run already.
    }
  }
}
