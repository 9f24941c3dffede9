package dev.stowage;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.GeneralCodingRules;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** The pipeline. A package may use only those before it, so there is no cycle. */
    private static final List<String> PACKAGES = List.of(
            "manifest",
            "programs",
            "cluster",
            "sandbox",
            "source",
            "unit",
            "read",
            "state",
            "render",
            "schema",
            "crd",
            "plan",
            "order",
            "guard",
            "apply",
            "engine",
            "report",
            "check",
            "ui",
            "controller",
            "cli");

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(location -> !location.contains("test-classes"))
            .importPackages("dev.stowage");

    private static String[] named(List<String> packages) {
        return packages.stream().map(name -> "dev.stowage." + name + "..").toArray(String[]::new);
    }

    @Test
    void eachPackageUsesOnlyEarlierOnes() {
        classes().should().resideInAnyPackage(named(PACKAGES)).check(CLASSES);
        for (int i = 1; i < PACKAGES.size(); i++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(named(PACKAGES.subList(0, i)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(named(List.of(PACKAGES.get(i))))
                    .check(CLASSES);
        }
        slices().matching("dev.stowage.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void onlyTheListOfFormatsKnowsTheReadersOfOtherTools() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.stowage.read..", "dev.stowage.check..")
                .and()
                .doNotHaveSimpleName("Formats")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.stowage.read.*..")
                .check(CLASSES);
    }

    @Test
    void theEngineNeverPrints() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.stowage.cli..")
                .should(GeneralCodingRules.ACCESS_STANDARD_STREAMS)
                .check(CLASSES);
    }
}
