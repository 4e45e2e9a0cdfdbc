"""A program that takes a template's path, reads its data as JSON, and writes the PDF."""

import sys
from contextlib import suppress

import typst


def compile_pdf(template: str, data: str) -> bytes:
    inputs = {"data": data}
    # PDF/A forbids the box that stands for a missing letter. Typst has no other way to report one.
    with suppress(typst.TypstError):
        # Its own fonts nearly always do, and searching the host's is slow.
        return typst.compile(
            template, sys_inputs=inputs, ignore_system_fonts=True, pdf_standards=["a-2b"], pdf_tags=False
        )
    try:
        return typst.compile(template, sys_inputs=inputs, pdf_standards=["a-2b"], pdf_tags=False)
    except typst.TypstError as error:
        if "could not be displayed" in error.message:
            inputs["letters-missing"] = "yes"
    return typst.compile(template, sys_inputs=inputs, pdf_tags=False)


if __name__ == "__main__":
    sys.stdout.buffer.write(compile_pdf(sys.argv[1], sys.stdin.buffer.read().decode()))
