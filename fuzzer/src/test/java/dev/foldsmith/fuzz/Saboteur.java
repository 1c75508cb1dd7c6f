package dev.foldsmith.fuzz;

import java.io.IOException;
import java.io.InputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Loads the project afresh, with one method that does nothing but return zero, false or null. */
final class Saboteur extends ClassLoader {
  private final String victim;
  private final String method;
  private boolean hasStruck;

  Saboteur(String victim, String method) {
    super(Saboteur.class.getClassLoader());
    this.victim = victim;
    this.method = method;
  }

  /** Whether the method exists, and its class has been loaded. */
  boolean hasStruck() {
    return hasStruck;
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null || !name.startsWith("dev.foldsmith.")) {
      return loaded != null ? loaded : super.loadClass(name, resolve);
    }
    try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
      byte[] bytes = name.equals(victim) ? gut(in.readAllBytes()) : in.readAllBytes();
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  private byte[] gut(byte[] original) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    ClassVisitor visitor =
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] thrown) {
            MethodVisitor body = super.visitMethod(access, name, descriptor, signature, thrown);
            if (!name.equals(method)) {
              return body;
            }
            boolean returnsObject = descriptor.endsWith(";");
            body.visitCode();
            body.visitInsn(returnsObject ? Opcodes.ACONST_NULL : Opcodes.ICONST_0);
            body.visitInsn(returnsObject ? Opcodes.ARETURN : Opcodes.IRETURN);
            body.visitMaxs(0, 0);
            hasStruck = true;
            return null;
          }
        };
    new ClassReader(original).accept(visitor, 0);
    return writer.toByteArray();
  }
}
