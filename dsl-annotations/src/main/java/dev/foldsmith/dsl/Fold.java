package dev.foldsmith.dsl;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A rewrite: where the match matches and the guards hold, the replacement takes its place. Of
 * several folds the one that matches more nodes wins, then the first by class name and position.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Fold {
  /** Where it runs. One that matches memory or uses the DAG's own operations never runs on IR. */
  Stage[] on() default {Stage.IR, Stage.DAG};
}
