"""A program that takes a template's path, reads its data as JSON, and writes the PDF."""

import sys

import typst


def compile_pdf(template: str, data: str) -> bytes:
    inputs = {"data": data}
    compiler = typst.Compiler(template, sys_inputs=inputs)
    try:
        # PDF/A forbids the box that stands for a missing letter. Typst has no other way to report one.
        pdf = compiler.compile(pdf_standards=["a-2b"], pdf_tags=False)
    except typst.TypstError as error:
        if "could not be displayed" in error.message:
            inputs["letters-missing"] = "yes"
        pdf = compiler.compile(sys_inputs=inputs, pdf_tags=False)
    assert isinstance(pdf, bytes)
    return pdf


if __name__ == "__main__":
    sys.stdout.buffer.write(compile_pdf(sys.argv[1], sys.stdin.buffer.read().decode()))
