package dev.stowage.read.kluctl;

import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Text;
import dev.stowage.read.Input;
import dev.stowage.read.ReadContext;
import dev.stowage.read.Reader;
import dev.stowage.unit.Unit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A Kluctl project, given as its folder, its {@code .kluctl.yaml} or its top {@code deployment.yaml}. */
public final class KluctlReader implements Reader {
    private static final Pattern DEPLOYMENTS = Pattern.compile("^deployments:", Pattern.MULTILINE);

    @Override
    public boolean recognises(Input input) {
        Path path = input.path();
        if (!Files.isDirectory(path)) {
            return input.fileName().matches("\\.kluctl\\.ya?ml")
                    || (input.fileName().matches("deployment\\.ya?ml") && listsItems(path));
        }
        return Templates.yamlIn(path, ".kluctl").isPresent()
                || Templates.yamlIn(path, "deployment")
                        .filter(KluctlReader::listsItems)
                        .isPresent();
    }

    @Override
    public Optional<String> projectName(Input input, ReadContext context) {
        return Optional.of(ProjectTarget.choose(input, new Templates(context)).projectName());
    }

    @Override
    public List<Unit> read(Input input, ReadContext context) {
        if (!input.values().isEmpty()) {
            throw new StowageException(
                    input.origin(), "values were given, but this is a Kluctl project", "Use --arg NAME=VALUE.");
        }
        Templates templates = new Templates(context);
        return templates.located(() -> {
            ProjectTarget target = ProjectTarget.choose(input, templates);
            if (!target.kubeContext().isEmpty()) {
                context.target().requireContext(target.kubeContext());
            }
            return new Units(target, templates).of(new Deployments(templates).read(target.scope()));
        });
    }

    /** Many a Kubernetes Deployment is in a file of the same name. */
    private static boolean listsItems(Path file) {
        return DEPLOYMENTS.matcher(Text.read(file)).find();
    }
}
