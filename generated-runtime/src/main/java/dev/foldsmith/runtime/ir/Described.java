package dev.foldsmith.runtime.ir;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the text says of a {@link Node} besides its place in the graph: how it accesses memory or
 * calls, its metadata, and whether that text may still be copied.
 */
public abstract sealed class Described extends Local permits Node {
  /** Whatever else its operation needs: a number, a global, a call site, an ordering and so on. */
  @Nullable Object detail;

  @Nullable Type elementType;
  private @Nullable Attachment attachments;
  byte alignmentLog = -1;
  private int textEnd;

  Described() {}

  /** The source type of a {@code getelementptr}, or what an {@code alloca} allocates. */
  public Type elementType() {
    return Objects.requireNonNull(elementType);
  }

  public void setElementType(Type elementType) {
    this.elementType = elementType;
    touch();
  }

  /** In bytes, for an {@code alloca} or a memory access; 0 if none is set. */
  public long alignment() {
    return alignmentLog < 0 ? 0 : 1L << alignmentLog;
  }

  public void setAlignment(long bytes) {
    alignmentLog = (byte) (bytes == 0 ? -1 : Long.numberOfTrailingZeros(bytes));
    touch();
  }

  /** The ordering of a fence or an atomic access. */
  public @Nullable Atomicity atomicity() {
    return detail instanceof Atomicity atomicity ? atomicity : null;
  }

  public void setAtomicity(Atomicity atomicity) {
    setDetail(atomicity);
  }

  /** {@code inalloca} or {@code swifterror} on an alloca, {@code cleanup} on a landing pad. */
  public String modifier() {
    return detail instanceof String modifier ? modifier : "";
  }

  public void setModifier(String modifier) {
    setDetail(modifier);
  }

  /** How a call is made. An operation that was read from a call has one too. */
  public @Nullable CallSite callSite() {
    return detail instanceof CallSite site ? site : null;
  }

  public void setCallSite(@Nullable CallSite site) {
    setDetail(site);
  }

  public DebugRecord debugRecord() {
    return (DebugRecord) Objects.requireNonNull(detail);
  }

  void setDetail(@Nullable Object detail) {
    this.detail = detail;
    touch();
  }

  public boolean hasElementType() {
    return elementType != null;
  }

  // Metadata

  public @Nullable Attachment attachments() {
    return attachments;
  }

  public void setAttachments(@Nullable Attachment attachments) {
    if (attachments != this.attachments) {
      this.attachments = attachments;
      touch();
    }
  }

  /** What is attached under a kind such as {@code "range"}. */
  public @Nullable Metadata metadata(String kind) {
    return Attachment.find(attachments, kind);
  }

  /** Attaches, replaces or (with null) drops one kind. */
  public void setMetadata(String kind, @Nullable Metadata node) {
    setAttachments(Attachment.with(attachments, kind, node));
  }

  public void dropMetadata(String kind) {
    setMetadata(kind, null);
  }

  // Text

  /** Where its text ends, if that text still says what it is and may be copied; otherwise 0. */
  public int textEnd() {
    return textEnd;
  }

  public void setTextEnd(int end) {
    textEnd = end;
  }

  final void touch() {
    textEnd = 0;
    reportChange();
  }

  abstract void reportChange();
}
