/** Shows plans, outcomes and findings. Every text passes through the run's redactor on its way out. */
@NullMarked
package dev.stowage.report;

import org.jspecify.annotations.NullMarked;
