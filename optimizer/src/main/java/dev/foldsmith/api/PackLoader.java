package dev.foldsmith.api;

import java.net.URL;
import java.net.URLClassLoader;

/** Prefers a pack's own generated classes, whose names an edited copy of shipped rules shares. */
final class PackLoader extends URLClassLoader {
  PackLoader(URL[] location) {
    super(location, PackLoader.class.getClassLoader());
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    // A pack that bundles the runtime must still share ours.
    if (name.startsWith("dev.foldsmith.runtime.")
        || findResource(name.replace('.', '/') + ".class") == null) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : findClass(name);
    }
  }
}
