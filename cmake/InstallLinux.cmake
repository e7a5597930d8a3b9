# What `cmake --install` and CPack bring on Linux.
include(GNUInstallDirs)

set_target_properties(skulk_shared PROPERTIES EXPORT_NAME skulk)
set_target_properties(skulk_static PROPERTIES EXPORT_NAME static)
set_target_properties(skulk PROPERTIES EXPORT_NAME cli)
install(TARGETS skulk skulk_shared skulk_static EXPORT SkulkTargets
  RUNTIME DESTINATION bin LIBRARY DESTINATION lib ARCHIVE DESTINATION lib INCLUDES DESTINATION include)

install(EXPORT SkulkTargets NAMESPACE Skulk:: DESTINATION lib/cmake/Skulk)
list(TRANSFORM skulk_runtime_libraries PREPEND -l OUTPUT_VARIABLE private_flags)
list(JOIN private_flags " " private_flags)
configure_file(packaging/skulk.pc.in skulk.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/skulk.pc DESTINATION lib/pkgconfig)

# The manual's pictures of the samples.
install(CODE [[
  file(MAKE_DIRECTORY "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/share/doc/skulk")
  file(CREATE_LINK ../../skulk "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/share/doc/skulk/samples" SYMBOLIC)]])
install(FILES ${PROJECT_BINARY_DIR}/completion/bash DESTINATION share/bash-completion/completions RENAME skulk)
install(FILES ${PROJECT_BINARY_DIR}/completion/zsh DESTINATION share/zsh/vendor-completions RENAME _skulk)
install(FILES ${PROJECT_BINARY_DIR}/completion/fish DESTINATION share/fish/vendor_completions.d RENAME skulk.fish)

if(SKULK_EDITOR)
  install(TARGETS skulk-editor RUNTIME DESTINATION bin)
  install(FILES packaging/skulk-editor.desktop DESTINATION share/applications)
  install(FILES packaging/skulk.svg DESTINATION share/icons/hicolor/scalable/apps)
  install(FILES packaging/skulk.xml DESTINATION share/mime/packages)
  # Qt loads these at run time, where dpkg-shlibdeps cannot see them.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "qml6-module-qtqml, qml6-module-qtqml-workerscript, qml6-module-qtquick, \
qml6-module-quick3d | qml6-module-qtquick3d, qt6-svg-plugins | libqt6svg6 (<< 6.5), qt6-qpa-plugins, qt6-image-formats-plugins, libgl1, libgl1-mesa-dri, fonts-inter")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME skulk)
set(CPACK_PACKAGE_CONTACT "The Skulk developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Editor for levels and game AI, with its runtime library")
set(CPACK_PACKAGE_DESCRIPTION "Draw patrols, waves and camera rails, graph behaviour trees and state charts,
and play them with the same C library that the game links.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "librecast-dev, libbullet-dev, libfmt-dev, libxxhash-dev, libzstd-dev, libsdl2-dev")
include(CPack)
