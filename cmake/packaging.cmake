# Programs find the schema and a study's page in ../share/skittish, in the build tree as when
# installed. The other shipped files are built in, and their copies there are for people to read.
function(skittish_ship source name)
    set(share ${PROJECT_BINARY_DIR}/share/skittish)
    if(IS_SYMLINK ${share})
        file(REMOVE ${share})
    endif()
    file(MAKE_DIRECTORY ${share})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${source} ${share}/${name} SYMBOLIC)
    if(IS_DIRECTORY ${PROJECT_SOURCE_DIR}/${source})
        install(DIRECTORY ${source}/ DESTINATION ${CMAKE_INSTALL_DATADIR}/skittish/${name}
                PATTERN __pycache__ EXCLUDE)
    else()
        install(FILES ${source} DESTINATION ${CMAKE_INSTALL_DATADIR}/skittish)
    endif()
endfunction()

file(GLOB shipped CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/config config/*)
foreach(name ${shipped})
    skittish_ship(config/${name} ${name})
endforeach()
skittish_ship(python/examples python)
skittish_ship(lab/study/page study-page)

if(SKBUILD)
    install(PROGRAMS packaging/wheel_command.py DESTINATION ${SKBUILD_SCRIPTS_DIR} RENAME skittish)
    return()
endif()

# The man page is made from the commands' own help, so the two cannot differ.
set(man_page ${PROJECT_BINARY_DIR}/skittish.1)
if(NOT SKITTISH_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
    add_custom_command(OUTPUT ${man_page}
        COMMAND ${PROJECT_SOURCE_DIR}/packaging/write-man-page.sh $<TARGET_FILE:skittish> ${man_page}
        DEPENDS packaging/write-man-page.sh skittish skittish-brain skittish-study
                $<$<BOOL:${SKITTISH_VIEWER}>:skittish-view>)
    add_custom_target(man-page ALL DEPENDS ${man_page})
    add_dependencies(programs man-page)
    install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
install(FILES packaging/completion.sh RENAME skittish
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(SCRIPT cmake/install_python.cmake)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(FILES packaging/skittish-brain@.service DESTINATION lib/systemd/system)
install(PROGRAMS scripts/skittish.sbatch DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Skittish authors")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Each animal's brain is a process that talks UDP to a world server.
A scenario and a seed give one result wherever they run.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/cmake/cpack_options.cmake)
if(SKITTISH_VIEWER)
    # Loaded at run time, so dpkg-shlibdeps cannot see them.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-dejavu-core, libegl-mesa0, libgl1-mesa-dri")
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, gnuplot-nox | gnuplot, python3-numpy")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, openmpi-bin, slurm-client")
include(CPack)
