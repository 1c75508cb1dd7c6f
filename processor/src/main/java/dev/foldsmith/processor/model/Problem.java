package dev.foldsmith.processor.model;

import com.sun.source.util.TreePath;

/** A mistake, at a place in the author's source. */
public record Problem(Tag tag, TreePath site, String message) {}
