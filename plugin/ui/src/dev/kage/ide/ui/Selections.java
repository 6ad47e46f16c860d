package dev.kage.ide.ui;

import dev.kage.ide.core.KageProject;
import java.util.Optional;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.jface.viewers.ISelection;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IWorkbenchPage;

/** Which project the user means. */
public final class Selections {
  private static final String EXPLORER = "org.eclipse.ui.navigator.ProjectExplorer";

  private Selections() {}

  public static Optional<KageProject> of(ISelection selection) {
    return selection instanceof IStructuredSelection items
        ? ofElement(items.getFirstElement())
        : Optional.empty();
  }

  public static Optional<KageProject> of(IEditorPart editor) {
    return editor == null ? Optional.empty() : ofElement(editor.getEditorInput());
  }

  public static Optional<KageProject> of(IWorkbenchPage page) {
    return of(page.getSelection())
        .or(() -> of(page.getActiveEditor()))
        .or(() -> of(page.getSelection(EXPLORER)));
  }

  public static Optional<KageProject> ofElement(Object element) {
    return Optional.ofNullable(Adapters.adapt(element, IResource.class))
        .map(IResource::getProject)
        .map(KageProject::new)
        .filter(KageProject.all()::contains);
  }
}
