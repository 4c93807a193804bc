#include "platform/probe/adapters/swing/components.h"
#include "platform/probe/adapters/swing/java.h"
#include "platform/probe/adapters/swing/reader.h"

namespace dart::probe::swing {
namespace {

using namespace java;

// What a renderer shows. The value's own `toString` may be an address.
std::string words_on(jobject renderer) {
  std::string words =
      label_of(renderer) + text<"javax/swing/text/JTextComponent.getText()Ljava/lang/String;">(renderer);
  if (is_a<"javax/swing/JCheckBox">(renderer) && call<"javax/swing/AbstractButton.isSelected()Z">(renderer))
    words += "✓";
  for (jobject part : children_of(renderer)) {
    const std::string more = words_on(part);
    words.append(words.empty() || more.empty() ? "" : " ").append(more);
  }
  return words;
}

std::string words_for(jobject list, jobject value, int index) {
  return words_on(call<"javax/swing/ListCellRenderer.getListCellRendererComponent(Ljavax/swing/JList;Ljava/"
                       "lang/Object;IZZ)Ljava/awt/Component;">(
      call<"javax/swing/JList.getCellRenderer()Ljavax/swing/ListCellRenderer;">(list), list, value, index,
      JNI_FALSE, JNI_FALSE));
}

std::string words_in_cell(jobject table, int row, int column) {
  return words_on(
      call<"javax/swing/JTable.prepareRenderer(Ljavax/swing/table/TableCellRenderer;II)Ljava/awt/Component;">(
          table,
          call<"javax/swing/JTable.getCellRenderer(II)Ljavax/swing/table/TableCellRenderer;">(table, row,
                                                                                              column),
          row, column));
}

}  // namespace

void Reader::open_row(const Target& target, const std::string& words, bool is_selected) {
  open(Role::row, target, {}, {true, true});
  listing_.set(Property::text, words);
  listing_.set_flag(Property::selected, is_selected);
  set_disabled(target.component);
}

void Reader::read_options(jobject combo) {
  jobject list = call<"javax/swing/plaf/basic/ComboPopup.getList()Ljavax/swing/JList;">(
      call<"javax/swing/plaf/ComponentUI.getAccessibleChild(Ljavax/swing/JComponent;I)Ljavax/accessibility/"
           "Accessible;">(call<"javax/swing/JComboBox.getUI()Ljavax/swing/plaf/ComboBoxUI;">(combo), combo,
                          0));
  const int count = call<"javax/swing/JComboBox.getItemCount()I">(combo);
  if (jobject chosen = call<"javax/swing/JComboBox.getSelectedItem()Ljava/lang/Object;">(combo))
    listing_.set(Property::text, words_for(list, chosen, -1));
  listing_.set(Property::rows, std::to_string(count));
  listing_.set_flag(Property::open, call<"javax/swing/JComboBox.isPopupVisible()Z">(combo));
  for (int index = 0; index < count; index = next_listed_row(index, count)) {
    open(Role::option, {list, index}, {}, {});
    listing_.set(
        Property::label,
        words_for(list, call<"javax/swing/JComboBox.getItemAt(I)Ljava/lang/Object;">(combo, index), index));
    listing_.close();
  }
  if (!call<"javax/swing/JComboBox.isEditable()Z">(combo)) return;
  read(call<"javax/swing/ComboBoxEditor.getEditorComponent()Ljava/awt/Component;">(
           call<"javax/swing/JComboBox.getEditor()Ljavax/swing/ComboBoxEditor;">(combo)),
       true);
}

void Reader::read_list(jobject list) {
  jobject model = call<"javax/swing/JList.getModel()Ljavax/swing/ListModel;">(list);
  const int count = call<"javax/swing/ListModel.getSize()I">(model);
  listing_.set(Property::rows, std::to_string(count));
  for (int row = 0; row < count; row = next_listed_row(row, count)) {
    open_row(
        {list, row},
        words_for(list, call<"javax/swing/ListModel.getElementAt(I)Ljava/lang/Object;">(model, row), row),
        call<"javax/swing/JList.isSelectedIndex(I)Z">(list, row));
    listing_.close();
  }
}

void Reader::read_table(jobject table) {
  const int count = call<"javax/swing/JTable.getRowCount()I">(table);
  const int columns = std::min(call<"javax/swing/JTable.getColumnCount()I">(table), most_columns);
  listing_.set(Property::rows, std::to_string(count));
  jobject header = call<"javax/swing/JTable.getTableHeader()Ljavax/swing/table/JTableHeader;">(table);
  for (int column = 0; column < columns && is_showing(header); ++column) {
    open(Role::header, {header, column}, {}, {});
    listing_.set(Property::label,
                 plain(text<"javax/swing/JTable.getColumnName(I)Ljava/lang/String;">(table, column)));
    set_disabled(table);
    listing_.close();
  }
  for (int row = 0; row < count; row = next_listed_row(row, count)) {
    std::string cells;
    for (int column = 0; column < columns; ++column)
      cells.append(column == 0 ? "" : " | ").append(words_in_cell(table, row, column));
    open_row({table, row}, cells, call<"javax/swing/JTable.isRowSelected(I)Z">(table, row));
    listing_.close();
  }
}

// The rows of a tree are numbered as they show, the children of each one that is open after it.
void Reader::read_tree(jobject tree) {
  std::vector<int> depths(std::min(call<"javax/swing/JTree.getRowCount()I">(tree), most_characters));
  for (int row = 0; int& depth : depths) {
    depth = call<"javax/swing/tree/TreePath.getPathCount()I">(
        call<"javax/swing/JTree.getPathForRow(I)Ljavax/swing/tree/TreePath;">(tree, row++));
  }
  listing_.set(Property::rows,
               std::to_string(depths.empty() ? 0 : std::ranges::count(depths, depths.front())));
  int rows_left = most_rows_in_tree;
  read_branch(tree, depths, 0, rows_left);
}

void Reader::read_branch(jobject tree, const std::vector<int>& depths, int first, int& rows_left) {
  std::vector<int> siblings;
  for (int row = first; row < std::ssize(depths) && depths[row] >= depths[first]; ++row) {
    if (depths[row] == depths[first]) siblings.push_back(row);
  }
  const int count = static_cast<int>(siblings.size());
  for (int index = 0; index < count && rows_left-- > 0; index = next_listed_row(index, count)) {
    const int row = siblings[index];
    jobject node = call<"javax/swing/tree/TreePath.getLastPathComponent()Ljava/lang/Object;">(
        call<"javax/swing/JTree.getPathForRow(I)Ljavax/swing/tree/TreePath;">(tree, row));
    const bool is_expanded = call<"javax/swing/JTree.isExpanded(I)Z">(tree, row);
    const bool is_leaf = call<"javax/swing/tree/TreeModel.isLeaf(Ljava/lang/Object;)Z">(
        call<"javax/swing/JTree.getModel()Ljavax/swing/tree/TreeModel;">(tree), node);
    jobject face = call<
        "javax/swing/tree/TreeCellRenderer.getTreeCellRendererComponent(Ljavax/swing/JTree;Ljava/lang/"
        "Object;ZZZIZ)Ljava/awt/Component;">(
        call<"javax/swing/JTree.getCellRenderer()Ljavax/swing/tree/TreeCellRenderer;">(tree), tree, node,
        false, is_expanded, is_leaf, row, false);
    open_row({tree, row}, words_on(face), call<"javax/swing/JTree.isRowSelected(I)Z">(tree, row));
    listing_.set_flag(Property::expandable, !is_leaf);
    listing_.set_flag(Property::expanded, is_expanded);
    if (row + 1 < std::ssize(depths) && depths[row + 1] > depths[row])
      read_branch(tree, depths, row + 1, rows_left);
    listing_.close();
  }
}

}  // namespace dart::probe::swing
