package dev.kage.ide.ui.settings;

import dev.kage.ide.core.KageProject;
import dev.kage.ide.core.Work;
import dev.kage.ide.ui.Ui;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IResourceChangeEvent;
import org.eclipse.core.resources.IResourceChangeListener;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.jface.viewers.BaseLabelProvider;
import org.eclipse.jface.viewers.IDecoration;
import org.eclipse.jface.viewers.ILightweightLabelDecorator;
import org.eclipse.jface.viewers.LabelProviderChangedEvent;

/** Marks trusted sources in the explorer, as the project's plan lists them. */
public final class TrustDecorator extends BaseLabelProvider
    implements ILightweightLabelDecorator, IResourceChangeListener {
  private final Map<KageProject, Set<IFile>> trusted = new ConcurrentHashMap<>();

  public TrustDecorator() {
    ResourcesPlugin.getWorkspace()
        .addResourceChangeListener(this, IResourceChangeEvent.POST_CHANGE);
  }

  @Override
  public void dispose() {
    ResourcesPlugin.getWorkspace().removeResourceChangeListener(this);
    super.dispose();
  }

  @Override
  public void decorate(Object element, IDecoration decoration) {
    if (element instanceof IFile file
        && trusted
            .computeIfAbsent(new KageProject(file.getProject()), TrustDecorator::read)
            .contains(file)) {
      decoration.addSuffix(" [trusted]");
      decoration.addOverlay(Ui.icon("trusted.png"), IDecoration.TOP_LEFT);
    }
  }

  @Override
  public void resourceChanged(IResourceChangeEvent event) {
    if (trusted
        .keySet()
        .removeIf(kage -> event.getDelta().findMember(kage.plan().getFullPath()) != null)) {
      Ui.later(() -> fireLabelProviderChanged(new LabelProviderChangedEvent(this)));
    }
  }

  /** A plan that can't be read marks nothing. The next sync mends it. */
  private static Set<IFile> read(KageProject kage) {
    var files = new HashSet<IFile>();
    Work reading =
        monitor -> {
          for (String name : kage.trusted()) {
            kage.fileAt(kage.folder().toRealPath().resolve(name).normalize()).ifPresent(files::add);
          }
        };
    return kage.enabled() && reading.outcome(null).isOK() ? files : Set.of();
  }
}
