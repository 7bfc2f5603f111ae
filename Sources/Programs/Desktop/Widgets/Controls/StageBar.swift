internal import CFingerKeyAdwaita

/// A row of blocks that fill one by one (`GtkLevelBar`).
package final class StageBar: Widget {
  /// Some readers have dozens of stages, whose blocks would not fit.
  private static let maximumBlocks: Int = 10

  package init() {
    super.init(gtk_level_bar_new())
    gtk_level_bar_set_mode(raw(), GTK_LEVEL_BAR_MODE_DISCRETE)
    // These levels would change the colour as the bar fills.
    for level in ["low", "high", "full"] {
      gtk_level_bar_remove_offset_value(raw(), level)
    }
  }

  package func fill(_ done: Int, of stages: Int) {
    let stageCount = max(stages, 1)
    let blocks = min(stageCount, Self.maximumBlocks)
    let filledBlocks = done * blocks / stageCount
    gtk_level_bar_set_max_value(raw(), Double(blocks))
    gtk_level_bar_set_value(raw(), Double(filledBlocks))
  }
}
